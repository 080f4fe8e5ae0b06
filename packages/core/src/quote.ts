export const shortened = (text: string, maxLength: number) =>
  text.length > maxLength ? `${text.slice(0, maxLength)}…` : text;

export const withoutControls = (text: string) =>
  text
    .replaceAll("\t", "\\t")
    .replace(/\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A user's text as it may stand in a message: short, quoted, and unable to steer a terminal. */
export const quote = (text: string, maxLength = 60): string => `"${withoutControls(shortened(text, maxLength))}"`;
