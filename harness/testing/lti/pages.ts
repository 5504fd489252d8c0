import { html } from "hono/html";

export type Fields = Record<string, string | undefined>;

export interface Form {
  action: string;
  method: "GET" | "POST";
  fields: Fields;
}

/** A page that sends a form at once, into a frame named `tool` or in place of itself. */
export function sendingPage(
  { action, method, fields }: Form,
  opensIn: "frame" | "window" = "window",
) {
  const inputs = Object.entries(fields).map(
    ([name, value]) =>
      value !== undefined && html`<input type="hidden" name="${name}" value="${value}">`,
  );
  const inFrame = opensIn === "frame";
  return html`<!doctype html><meta charset="utf-8"><title>Course</title>
    ${inFrame && html`<iframe name="tool" style="width: 100%; height: 90vh"></iframe>`}
    <form data-automatic action="${action}" method="${method}" target="${inFrame ? "tool" : "_self"}">${inputs}</form>
    <p role="status"></p>
    <script>
      addEventListener("message", (event) => {
        if (event.data?.subject !== "org.imsglobal.lti.close") return;
        document.querySelector("iframe").remove();
        document.querySelector("p").textContent = "Closed";
      });
      document.forms[0].submit();
    </script>`;
}

export const textPage = (text: string) => html`<!doctype html><meta charset="utf-8"><p>${text}</p>`;
