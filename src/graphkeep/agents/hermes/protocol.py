"""What Hermes sends to a hook, and what it takes for an answer."""

from graphkeep.agents.events import POST_TOOL, PRE_TOOL, PROMPT, SESSION_START, STOP, TOOL_EVENTS, Event, Reply
from graphkeep.agents.payloads import Payload, filled, patched_files, snake_case_event, text, texts, with_tool

# Only `pre_llm_call` takes context, so the map comes through it as well.
EVENT_NAMES = {
    SESSION_START: "pre_llm_call",
    PROMPT: "pre_llm_call",
    PRE_TOOL: "pre_tool_call",
    POST_TOOL: "post_tool_call",
    STOP: "pre_verify",
}
EDITING_TOOLS = ("write_file", "patch", "terminal")
SHOWS_NOTICES = False


def read_event(name: str, payload: Payload) -> Event | None:
    event = snake_case_event(name, EVENT_NAMES.get(name), payload)
    if event is None or (name in TOOL_EVENTS and payload.get("tool_name") not in EDITING_TOOLS):
        return None
    extra = payload.get("extra")
    if name == SESSION_START and isinstance(extra, dict) and extra.get("is_first_turn") is False:
        return None
    event = event._replace(
        launch_folder=event.folder,
        prompt=text(extra, "user_message"),
        prompt_id=text(extra, "turn_id"),
        takes_context=name != POST_TOOL,
    )
    files = [text(payload, "tool_input", "path"), *patched_files(text(payload, "tool_input", "patch"))]
    return with_tool(
        event, payload.get("tool_input"), files + texts(extra, "changed_paths"), text(payload, "tool_input", "command")
    )


def answer(event: Event, reply: Reply) -> Payload:
    reason = reply.block or reply.deny
    return filled(context=reply.context, decision=reason and "block", reason=reason)
