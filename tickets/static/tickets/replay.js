// Sends the form and the file down a socket, and shows what comes back. Closing the socket ends the replay.

(() => {
  const PIECE_BYTES = 512 * 1024;
  const form = document.querySelector("#replay");
  const result = document.querySelector("#result");
  const bar = form.querySelector("progress");
  const alert = form.querySelector("[role=alert]");
  const { start, stop, stage, size } = form.elements;
  let socket, download;

  function show(text, done, total) {
    stage.value = text;
    if (total) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
  }

  function setRunning(isRunning, problem = "") {
    start.disabled = isRunning;
    stop.hidden = bar.hidden = !isRunning;
    Object.assign(alert, { textContent: problem, hidden: !problem });
    show("");
  }

  function end(problem) {
    socket.onmessage = socket.onclose = null;
    socket.close();
    setRunning(false, problem);
  }

  function hear(news, file) {
    if ("received" in news) {
      const sent = news.received + PIECE_BYTES;
      socket.send(file.slice(news.received, sent));
      sent < file.size ? show(form.dataset.uploading, sent, file.size) : show(form.dataset.reading);
    } else if ("done" in news) {
      show(`${form.dataset.playing} ${news.done.toLocaleString()} / ${news.total.toLocaleString()}`, news.done, news.total);
    } else {
      end(news.error);
      if (news.html) showResult(news);
    }
  }

  function showResult({ html, json }) {
    result.innerHTML = html;
    URL.revokeObjectURL(download);
    result.querySelector("#download").href = download = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [file] = form.querySelector("[type=file]").files;
    size.value = file.size;
    result.replaceChildren();
    setRunning(true);
    socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/ws/replay/`);
    socket.onopen = () => socket.send(JSON.stringify(Object.fromEntries(new FormData(form))));
    socket.onmessage = ({ data }) => hear(JSON.parse(data), file);
    socket.onclose = () => end(form.dataset.lost);
  });
  stop.addEventListener("click", () => end());
})();
