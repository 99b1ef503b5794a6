const NO_NUMBER = /\b(?:NaN|Infinity)\b/;
const STRING_OR_NO_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?\b(?:NaN|Infinity)\b/g;

/**
 * The value in a string that should hold JSON, such as a model's tool arguments, if it does.
 * Python writes NaN and Infinity where JSON has no number, and those are read as null.
 */
export function parseEmbeddedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return NO_NUMBER.test(text) ? parseWithNulls(text) : undefined;
  }
}

function parseWithNulls(text: string): unknown {
  try {
    return JSON.parse(text.replace(STRING_OR_NO_NUMBER, (_, string?: string) => string ?? 'null'));
  } catch {
    return undefined;
  }
}
