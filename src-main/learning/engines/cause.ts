const REMEDIES: [RegExp, string][] = [
  [
    /Failed to get a WebGPU adapter/,
    'No GPU answered. Update its driver; Linux also needs the Vulkan loader (libvulkan1).',
  ],
  [/(libcu\w+\.so[.\d]*): cannot open/, "NVIDIA's $1 was not found. Install the CUDA or cuDNN that holds it."],
];

/** One sentence for the user, without the C++ source location and signature that ONNX Runtime puts first. */
export function causeOf(error: unknown): string {
  const message = (error instanceof Error ? error.message : String(error)).trim();
  for (const [pattern, remedy] of REMEDIES) {
    const found = message.match(pattern);
    if (found) return found[0].replace(pattern, remedy);
  }
  return message
    .split('\n')[0]
    .replace(/^.* was false\. (?=.)/, '')
    .replace(/\.?$/, '.');
}
