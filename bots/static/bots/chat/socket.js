// Keeps a socket to the room open. Each new one begins with the history, so nothing can be missed.

import { language, room } from "./page.js";

const GONE = 4404;
const SILENCE_MS = 50_000; // the server speaks every 20 seconds

export function follow({ size, onFrame, onState }) {
  let socket, timer, failures = 0;

  function after(milliseconds, then) {
    clearTimeout(timer);
    timer = setTimeout(then, milliseconds);
  }

  function connect() {
    const url = new URL(`/ws/chat/${room.key}/?language=${language}&size=${size()}`, location);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    after(SILENCE_MS, lost);
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      failures = 0;
      after(SILENCE_MS, lost);
      onState("online");
      onFrame(JSON.parse(data));
    };
  }

  function lost(event) {
    socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
    if (event?.code === GONE) {
      clearTimeout(timer);
      socket = "gone";
      return onState("gone");
    }
    onState("offline");
    after(Math.min(500 * 2 ** failures++, 10_000) * (0.5 + Math.random()), connect);
  }

  const hurry = () => socket || connect();
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
  connect();
}
