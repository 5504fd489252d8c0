export const ltiPaths = {
  login: "/lti/login",
  launch: "/lti/launch",
  keys: "/lti/keys",
  register: "/lti/register",
  pick: "/lti/pick",
  noAssignment: "/lti/no-assignment",
} as const;

export const tokenPath = "/token";

const pickingQuery = "?pick=1";

/** What an LMS has to know of the server at `url`. */
export function toolAddresses(url: string) {
  return {
    login: url + ltiPaths.login,
    launch: url + ltiPaths.launch,
    // Nothing else in a login tells deep linking, which may stay in its frame, from a launch.
    deepLinking: url + ltiPaths.launch + pickingQuery,
    keys: url + ltiPaths.keys,
  };
}

export function isDeepLinkingAddress(target: string | undefined): boolean {
  return URL.parse(target ?? "")?.search === pickingQuery;
}

export function registrationLink(url: string, secret: string): string {
  return `${url}${ltiPaths.register}?key=${secret}`;
}
