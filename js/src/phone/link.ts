// The phone's line to the room. A response waits in storage until the room says that it is on disk.
import type {
  PhoneBack,
  PhoneJoin,
  PhoneMessage,
  PhoneNotMe,
  PhoneReply,
  PhoneResponse,
  PhoneScene,
} from "../protocol";
import { randomHex, recall, remember, secret } from "./storage";

// As in classroom/rooms/serving/phone_socket.py.
const OPEN_ELSEWHERE = 4002;
const ROOM_CLOSED = 4003;
const REPLY_MS = 6000;
const PING_MS = 10_000;
const RETRY_MS = 3000;
const GAP_MS = 110; // between responses that have queued up, to stay within the room's limit
const MOST_WAITING = 200;

interface Waiting {
  id: string;
  room: string;
  response: PhoneResponse;
}

export class Link {
  scene: PhoneScene | null = null;
  state: "connecting" | "open" | "elsewhere" = "connecting";
  error = "";
  isRoomClosed = false;
  failures = 0;
  private socket: WebSocket | null = null;
  private awaited = new Map<string, (reply: PhoneReply | null) => void>();
  private outcomes = new Map<string, (wasTaken: boolean) => void>();
  private isSending = false;
  private nextTry = 0;
  private code = location.search.slice(1).split(/[&=]/)[0] ?? "";

  constructor(private onChange: () => void) {
    setInterval(() => this.check(), PING_MS);
    addEventListener("online", () => this.check());
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
    this.connect();
  }

  /** The responses that this room has yet to take. */
  get waiting(): Waiting[] {
    return recall<Waiting[]>("waiting", []).filter(({ room }) => room === this.scene?.room);
  }

  connect() {
    this.drop();
    clearTimeout(this.nextTry);
    let socket: WebSocket;
    try {
      socket = new WebSocket(`ws://${location.host}/socket`);
    } catch {
      return this.reconnect();
    }
    const giveUp = setTimeout(() => this.reconnect(), REPLY_MS);
    this.socket = socket;
    this.nextTry = giveUp;
    socket.onopen = () => {
      clearTimeout(giveUp);
      void this.hello();
    };
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      this.isRoomClosed ||= code === ROOM_CLOSED;
      if (code === OPEN_ELSEWHERE) this.drop("elsewhere");
      else this.reconnect();
    };
  }

  async enter(code: string) {
    this.code = code;
    await this.hello();
  }

  /** For what is said at the door, which is not worth keeping for later. */
  async say(message: PhoneJoin | PhoneNotMe | PhoneBack) {
    this.show(await this.request(message));
  }

  async switchTo(lang: string) {
    remember("lang", lang);
    await this.hello();
  }

  /** The promise says whether the room took it, however long that takes. */
  respond(response: PhoneResponse): Promise<boolean> {
    const waiting = { id: randomHex(8), room: this.scene?.room ?? "", response };
    remember("waiting", [...recall<Waiting[]>("waiting", []), waiting].slice(-MOST_WAITING));
    this.error = "";
    this.onChange();
    const outcome = new Promise<boolean>((resolve) => this.outcomes.set(waiting.id, resolve));
    void this.sendWaiting();
    return outcome;
  }

  private async hello() {
    const code = this.code.slice(0, 64);
    const reply = await this.request({ type: "hello", secret: secret(), code, lang: recall("lang", "") });
    if (!reply) return;
    // A wrong code is not offered again, and a right one is not kept for after being removed.
    if (reply.error || this.scene?.name) this.code = "";
    this.state = "open";
    this.isRoomClosed = false;
    this.failures = 0;
    this.show(reply);
    void this.sendWaiting();
  }

  private async sendWaiting() {
    if (this.isSending) return;
    this.isSending = true;
    for (let next = this.waiting[0]; next && this.state === "open"; next = this.waiting[0]) {
      const { id, response } = next;
      const reply = await this.request(response, id);
      if (reply && !reply.retry) {
        remember(
          "waiting",
          recall<Waiting[]>("waiting", []).filter((other) => other.id !== id),
        );
        this.outcomes.get(id)?.(!reply.error);
        this.outcomes.delete(id);
      }
      this.show(reply);
      if (this.waiting.length)
        await new Promise((later) => setTimeout(later, reply?.retry ? RETRY_MS : GAP_MS));
    }
    this.isSending = false;
  }

  /** Null if no reply comes. A phone that has slept may hold a line that is dead at the other end. */
  private request(message: PhoneMessage, id = randomHex(8)): Promise<PhoneReply | null> {
    if (this.socket?.readyState !== WebSocket.OPEN) return Promise.resolve(null);
    this.socket.send(JSON.stringify({ ...message, id }));
    const timer = setTimeout(() => this.reconnect(), REPLY_MS);
    return new Promise((resolve) =>
      this.awaited.set(id, (reply) => {
        clearTimeout(timer);
        this.awaited.delete(id);
        resolve(reply);
      }),
    );
  }

  private receive({ scene, reply }: { scene: Partial<PhoneScene>; reply: PhoneReply | null }) {
    if ("activity" in scene || "turn" in scene || "result" in scene) this.error = "";
    this.scene = { ...this.scene, ...scene } as PhoneScene;
    if (reply) this.awaited.get(reply.id)?.(reply);
    this.onChange();
  }

  private show(reply: PhoneReply | null) {
    if (reply) this.error = reply.error ?? "";
    this.onChange();
  }

  private check() {
    if (this.state === "open") void this.request({ type: "ping" });
    else if (this.state === "connecting" && !this.socket) this.connect();
  }

  private reconnect() {
    this.drop();
    this.failures += 1;
    // With some chance in it, so that a whole class does not knock at once.
    const wait = Math.min(300 * this.failures, 2000) * (0.5 + Math.random());
    clearTimeout(this.nextTry);
    this.nextTry = setTimeout(() => this.connect(), wait);
  }

  private drop(state: "connecting" | "elsewhere" = "connecting") {
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    this.state = state;
    for (const abandon of [...this.awaited.values()]) abandon(null);
    queueMicrotask(this.onChange);
  }
}
