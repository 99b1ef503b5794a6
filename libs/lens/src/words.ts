/** A path from the root, a drive, `~` or `..`, also after a provider: `openai//srv/qwen`. */
const MODEL_PATH = /^([a-z]:|~|\.\.)?[\\/]|\/\/|(^|[\\/])(home|users)[\\/]/i;

export const MODEL_NAME = /^[\w.:@/+[\]() -]{1,100}$/;

/** Local model servers name a model by its file. Only the last part of such a path is kept. */
export function withoutModelPath(name: string): string {
  return MODEL_PATH.test(name) ? (name.split(/[\\/]/).findLast(Boolean) ?? '') : name;
}

// eslint-disable-next-line no-control-regex -- text copied from a terminal holds these
const COLOUR_CODE = /\u001b\[[\d;]*m/g;

/** A text on one line, with no control or direction-changing characters. */
export function oneLine(text: string): string {
  return text
    .replace(COLOUR_CODE, '')
    .replace(/[\s\p{Cc}\p{Cs}\p{Bidi_Control}]+/gu, ' ')
    .trim();
}
