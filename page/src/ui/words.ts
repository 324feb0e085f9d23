export const number = (value: number) => value.toLocaleString("en");

export const counted = (value: number, noun: string) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export const classes = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");
