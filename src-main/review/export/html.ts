import { format } from 'echarts/core';

/** Markup that is safe to insert as it stands. */
export interface Html {
  markup: string;
}

type Part = Html | string | number | undefined | Part[];

function markupOf(part: Part = ''): string {
  if (Array.isArray(part)) return part.map(markupOf).join('');
  return typeof part === 'object' ? part.markup : format.encodeHTML(String(part));
}

/** A template whose values stay text, unless they are `Html` themselves. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Html {
  return { markup: String.raw({ raw: strings }, ...parts.map(markupOf)) };
}

export function embeddedImage(bytes: Uint8Array | string, mediaType: string, description: string): Html {
  return html`<img alt="${description}" src="data:${mediaType};base64,${Buffer.from(bytes).toString('base64')}" />`;
}
