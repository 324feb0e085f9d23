// Connects OpenCode to graphkeep's hooks. Whatever goes wrong, it stays silent.
import { spawn } from "node:child_process";

const PROGRAM = "graphkeep";
const OPTIONS = ["--agent", "opencode"];
const TIMEOUT_MS = 30000;
const HAS_FLOW = false;
// OpenCode's own tools that write no file. Any other tool may, and an MCP server's has no mark in its name.
const HARMLESS = /^(read|glob|grep|list|lsp|skill|task|batch|question|invalid|todo(read|write)|web(fetch|search)|codesearch|plan_(enter|exit)|graphkeep_.*)$/;
const NEVER_RAN = /rejected permission|rule which prevents/;

function run(event, payload) {
  return new Promise((resolve) => {
    const child = spawn(PROGRAM, ["hook", event, ...OPTIONS], { stdio: ["pipe", "pipe", "ignore"], timeout: TIMEOUT_MS });
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => (output += chunk));
    child.stdin.on("error", () => {});
    child.on("error", () => resolve(""));
    child.on("close", () => resolve(output));
    child.stdin.end(JSON.stringify(payload));
  })
    .then((output) => JSON.parse(output || "{}"))
    .catch(() => ({}));
}

export const Graphkeep = async ({ client, directory }) => {
  const parents = new Map();
  const briefed = new Set();
  const compacted = new Set();
  // Sessions with a turn that has neither ended nor been cut short, and who was asked to take it.
  const turns = new Map();
  // When each tool call that may write began.
  const running = new Map();
  // By session, the hook's answer to a tool that failed. OpenCode neither waits for it nor takes it.
  const failures = new Map();
  let stopping;

  async function hook(event, sessionID, fields = {}) {
    await failures.get(sessionID);
    const reply = await run(event, { directory, sessionID, parentID: parents.get(sessionID), ...fields });
    if (reply.notice) client.tui.showToast({ body: { message: reply.notice, variant: "warning" } }).catch(() => {});
    return reply;
  }

  async function afterTool(sessionID, callID, fields) {
    const milliseconds = Date.now() - running.get(callID);
    running.delete(callID);
    const earlier = failures.get(sessionID);
    const { context } = await hook("post-tool", sessionID, { milliseconds, ...fields });
    if (failures.get(sessionID) === earlier) failures.delete(sessionID);
    return [await earlier, context].filter(Boolean).join("\n\n");
  }

  return {
    // `opencode run` exits as soon as the session is idle.
    dispose: async () => void (await stopping),

    "chat.message": async ({ sessionID }, { message, parts }) => {
      const isSubagent = parents.has(sessionID);
      const replies = [];
      if (!briefed.has(sessionID)) {
        briefed.add(sessionID);
        const event = isSubagent ? "subagent-start" : "session-start";
        replies.push(await hook(event, sessionID, { compacted: compacted.delete(sessionID) }));
      }
      if (!isSubagent) {
        turns.set(sessionID, { agent: message.agent, model: message.model });
        const prompt = parts.filter((part) => part.type === "text" && !part.synthetic).map((part) => part.text);
        replies.push(await hook("prompt", sessionID, { prompt: prompt.join("\n"), messageID: message.id }));
      }
      const text = replies.flatMap((reply) => reply.context ?? []).join("\n\n");
      // Parts are ordered by id, and this one belongs after the user's.
      const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}g`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      if (HARMLESS.test(tool)) return;
      const { deny } = HAS_FLOW ? await hook("pre-tool", sessionID, { tool, args }) : {};
      if (deny) throw new Error(deny);
      running.set(callID, Date.now());
    },

    "tool.execute.after": async ({ tool, sessionID, callID, args }, result) => {
      if (HARMLESS.test(tool) && tool !== "grep") return;
      const text = await afterTool(sessionID, callID, { tool, args });
      if (text && typeof result?.output === "string") result.output += `\n\n${text}`;
      else if (text) result?.content?.push?.({ type: "text", text });
    },

    event: async ({ event: { type, properties } }) => {
      const sessionID = properties?.sessionID ?? properties?.info?.id;
      const { tool, callID, state } = properties?.part ?? {};
      if (state?.status === "error" && running.has(callID) && !NEVER_RAN.test(state.error)) {
        failures.set(sessionID, afterTool(sessionID, callID, { tool, args: state.input, failed: true }));
      }
      if (type === "session.created" && properties.info.parentID) parents.set(sessionID, properties.info.parentID);
      if (type === "session.error") turns.delete(sessionID);
      if (type === "session.compacted") {
        briefed.delete(sessionID);
        compacted.add(sessionID);
      }
      const turn = type === "session.idle" && turns.get(sessionID);
      if (!turn) return;
      turns.delete(sessionID);
      stopping = hook("stop", sessionID);
      const { block } = await stopping;
      failures.delete(sessionID);
      if (!block) return;
      const body = { ...turn, parts: [{ type: "text", text: block }] };
      await client.session.promptAsync({ path: { id: sessionID }, body }).catch(() => {});
    },
  };
};
