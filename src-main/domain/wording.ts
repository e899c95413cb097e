export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? singular : plural}`;
}

/** What removing a recording means for the datasets that were made from it. */
export function describeDatasetsLeft(names: string[]): string {
  const list = new Intl.ListFormat('en-GB').format(names.map((name) => `"${name}"`));
  const subject = names.length === 1 ? `The dataset ${list} keeps its` : `The datasets ${list} keep their`;
  return `${subject} crops and models, but can no longer be exported as whole frames or cubes.`;
}
