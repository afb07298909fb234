import { button, mount } from "./screen/screen.js";

const NO_SUCH_SEAT = 4404;
let socket;
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const { show, tell } = mount(document.querySelector("main"), (step, action) => send({ step, action }));

function connect() {
  const address = new URL(`seats/${encodeURIComponent(location.hash.slice(1) || "none")}`, location);
  socket = new WebSocket(address.href.replace(/^http/, "ws"));
  socket.onopen = () => tell();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.screen) show(message.screen);
    if (message.refused) tell(message.text);
    const back = () => (tell(), send({ back: true }));
    if (message.away) tell("A bot is playing for you. ", button("", "I am back", back));
  };
  socket.onclose = ({ code }) => {
    if (code === NO_SUCH_SEAT) return tell("This link opens no seat.");
    tell("The connection is lost. Trying again…");
    setTimeout(connect, 1000);
  };
}

addEventListener("hashchange", () => location.reload());
connect();
