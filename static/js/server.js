/** Talking to the server, and telling the visitor when it can't be reached. */

const RETRY_MS = 1500;

/** The server understood and said no. The message is written for the visitor. */
export class Refusal extends Error {}

export function setOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

export function toast(message) {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice error passing",
    textContent: message,
  });
  document.querySelector(".toasts .error")?.remove();
  document.querySelector(".toasts").append(notice);
}

/** POST JSON text or form data to an address that stores nothing, trying again for as long as the server is away. */
export async function compute(url, body, signal) {
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  if (typeof body === "string") headers["Content-Type"] = "application/json";
  for (;;) {
    try {
      const response = await fetch(url, { method: "POST", headers, body, signal });
      if (response.status <= 500) {
        setOffline(false);
        if (response.ok) return await response.json();
        throw new Refusal(response.status === 500 ? "Something went wrong on the server." : await response.text());
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    setOffline(true);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
