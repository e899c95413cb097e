<template>
  <section aria-label="Detect" />
</template>
