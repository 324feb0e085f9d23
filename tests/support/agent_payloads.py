"""What each agent sends to its hooks, in its own field names."""

EVENT_NAMES = {
    "claude": ("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"),
    "codex": ("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"),
    "gemini": ("SessionStart", "BeforeAgent", "AfterTool", "AfterAgent"),
    "cursor": ("sessionStart", "beforeSubmitPrompt", "postToolUse", "stop"),
    "kiro": ("SessionStart", "UserPromptSubmit", "PostToolUse", "Stop"),
    "hermes": ("pre_llm_call", "pre_llm_call", "post_tool_call", "pre_verify"),
}
EVENTS = ("session-start", "prompt", "post-tool", "stop")
EDITED = "shop/tax.py"
PATCH = f"*** Begin Patch\n*** Update File: {EDITED}\n@@\n-a\n+b\n*** End Patch\n"
# An editing tool with its input, then the shell tool with the name of its command's field.
TOOLS = {
    "claude": ("Edit", {"file_path": EDITED}, "Bash", "command"),
    "codex": ("apply_patch", {"command": PATCH}, "Bash", "command"),
    "gemini": ("replace", {"file_path": EDITED}, "run_shell_command", "command"),
    "cursor": ("Write", {"file_path": EDITED}, "Shell", "command"),
    "copilot": ("edit", {"path": EDITED}, "bash", "command"),
    "opencode": ("edit", {"filePath": EDITED}, "bash", "command"),
    "kiro": ("fs_write", {"path": EDITED, "command": "create"}, "execute_bash", "command"),
    "antigravity": ("replace_file_content", {"TargetFile": EDITED}, "run_command", "CommandLine"),
    "hermes": ("patch", {"path": EDITED}, "terminal", "command"),
}
BEFORE_TOOL = {"gemini": "BeforeTool", "cursor": "preToolUse", "hermes": "pre_tool_call"}


def own_name(agent, event):
    return BEFORE_TOOL.get(agent, "PreToolUse") if event == "pre-tool" else EVENT_NAMES[agent][EVENTS.index(event)]


def payload(agent, event, folder, prompt="", tool=None, **more):
    cwd, (name, given) = str(folder), tool or (TOOLS[agent][:2] if event == "post-tool" else (None, None))
    named = {"hook_event_name": own_name(agent, event)} if agent in EVENT_NAMES else {}
    snake = named | {"tool_name": name, "tool_input": given}
    shapes = {
        "cursor": snake | {"conversation_id": agent, "workspace_roots": [cwd], "cursor_version": "3", "prompt": prompt},
        "copilot": {"sessionId": agent, "cwd": cwd, "prompt": prompt, "toolName": name, "toolArgs": given},
        "opencode": {"sessionID": agent, "directory": cwd, "prompt": prompt, "tool": name, "args": given},
        "antigravity": {
            "conversationId": agent,
            "workspacePaths": [cwd],
            "lastUserInput": prompt,
            "toolCall": {"name": name, "args": given},
        },
        "hermes": snake | {"session_id": agent, "cwd": cwd, "extra": {"user_message": prompt, "is_first_turn": True}},
    }
    return shapes.get(agent, snake | {"session_id": agent, "cwd": cwd, "prompt": prompt}) | more
