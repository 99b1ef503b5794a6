/** Without the comments and the Markdown fence around JSON that was pasted. Lines keep their numbers. */
export function unwrapJson(text: string): string {
  const start = text.search(/^[ \t]*[[{"]/m);
  const before = text.slice(0, Math.max(0, start));
  if (!before.split('\n').every((line) => /^\s*($|```|\/\/|#)/.test(line))) return text;
  const json = text.slice(before.length).trimEnd();
  return before.replace(/.+/g, '') + (before.includes('```') ? json.replace(/```$/, '') : json);
}
