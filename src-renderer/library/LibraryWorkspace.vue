<template>
  <section aria-label="Library" />
</template>
