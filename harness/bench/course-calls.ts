import { apiRoot, type Pretest } from "../model/course-api.ts";
import type { Report } from "../model/report.ts";

export type Call = <T>(method: string, path: string, body?: object) => Promise<T>;

export function caller(url: string, token: string): Call {
  return async <T>(method: string, path: string, body?: object): Promise<T> => {
    const response = await fetch(`${url}${apiRoot}/${path}`, {
      method,
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()) as T;
  };
}

export async function pretestReport(call: Call, assignment: string): Promise<Report> {
  let pretest = await call<Pretest>("POST", `assignments/${assignment}/pretests`);
  while (!pretest.report) pretest = await call<Pretest>("GET", `pretests/${pretest.id}`);
  return pretest.report;
}
