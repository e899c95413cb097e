<template>
  <section aria-label="Review" />
</template>
