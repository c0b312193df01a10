import type { Json } from "moorline";

/** The rules of user data, which is base64. A manifest may break its lines. */
export const userData = {
  sensitive: true,
  normalize: (text: Json): Json => String(text).replace(/\s/g, ""),
  validate: (text: Json): string | undefined =>
    /^[A-Za-z\d+/\s]*(=[=\s]*)?$/.test(String(text)) ? undefined : "must be base64",
};
