/**
 * The header that every answer has. A page narrows it with a policy of its own, in which
 * frame-ancestors would be ignored. Only the pages for an LMS's frame change the defaults.
 */
export function contentPolicy({ frameAncestors = "'none'", formAction = "'self'" } = {}): string {
  return `frame-ancestors ${frameAncestors}; form-action ${formAction}; object-src 'none'; base-uri 'none'`;
}
