/** For an annotation that is true or false, in any of the spellings that ACK takes. */
export function checkFlag(value: string): string | undefined {
  return /^(true|t|1|false|f|0)$/i.test(value) ? undefined : "true or false";
}

export function isSet(flag = ""): boolean {
  return /^(true|t|1)$/i.test(flag);
}
