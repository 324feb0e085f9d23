// Connects OpenCode to graphkeep's hooks. Whatever goes wrong, it stays silent.
import { spawn } from "node:child_process";

const PROGRAM = "graphkeep";
const OPTIONS = ["--agent", "opencode"];
const TIMEOUT_MS = 30000;
const HAS_FLOW = false;
const EDITING_TOOLS = new Set(["edit", "multiedit", "write", "patch", "apply_patch", "bash"]);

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
  let stopping;

  async function hook(event, sessionID, fields = {}) {
    const reply = await run(event, { directory, sessionID, parentID: parents.get(sessionID), ...fields });
    if (reply.notice) client.tui.showToast({ body: { message: reply.notice, variant: "warning" } }).catch(() => {});
    return reply;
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

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (!HAS_FLOW || !EDITING_TOOLS.has(tool)) return;
      const { deny } = await hook("pre-tool", sessionID, { tool, args });
      if (deny) throw new Error(deny);
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (!EDITING_TOOLS.has(tool) || typeof result?.output !== "string") return;
      const { context } = await hook("post-tool", sessionID, { tool, args });
      if (context) result.output += `\n\n${context}`;
    },

    event: async ({ event: { type, properties } }) => {
      const sessionID = properties?.sessionID ?? properties?.info?.id;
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
      if (!block) return;
      const body = { ...turn, parts: [{ type: "text", text: block }] };
      await client.session.promptAsync({ path: { id: sessionID }, body }).catch(() => {});
    },
  };
};
