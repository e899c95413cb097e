<template>
  <section aria-label="Augment" />
</template>
