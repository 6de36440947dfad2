/** Talking to the server, and telling the visitor when it can't be reached. */

const RETRY_MS = 1500;

/** The server understood and said no. The message is written for the visitor. */
export class Refusal extends Error {}

/** A refusal comes as plain words, but a crash comes as a whole page. */
export function reasonIn(status, text) {
  return status === 500 ? "Something went wrong on the server." : text;
}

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

/** GET an address that stores nothing, or POST it JSON text or form data. Tries again while the server is away. */
export async function compute(url, body, signal) {
  const headers = JSON.parse(document.body.getAttribute("hx-headers"));
  if (typeof body === "string") headers["Content-Type"] = "application/json";
  for (;;) {
    try {
      const response = await fetch(url, { method: body === undefined ? "GET" : "POST", headers, body, signal });
      if (response.status <= 500) {
        setOffline(false);
        if (response.ok) return await response.json();
        throw new Refusal(reasonIn(response.status, await response.text()));
      }
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
    }
    setOffline(true);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** An answer from compute(), or undefined if the request was refused or called off. */
export function unlessRefused(answer, onRefusal) {
  return answer.catch((error) => {
    if (error instanceof Refusal) onRefusal?.(error.message);
    else if (error.name !== "AbortError") throw error;
  });
}
