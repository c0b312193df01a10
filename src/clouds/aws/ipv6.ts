/** The shortest of an IPv6 address's many spellings. Any other text is returned as it is. */
export function shortestIpv6(address: string): string {
  return URL.parse(`http://[${address}]`)?.hostname.slice(1, -1) ?? address;
}
