<template>
  <section aria-label="Label" />
</template>
