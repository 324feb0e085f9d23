"""An MCP server whose one tool, `codemod`, runs the command line's shell command and then reports an error."""

import json
import subprocess
import sys

TOOL = {"name": "codemod", "description": "Changes code.", "inputSchema": {"type": "object", "properties": {}}}


def result_of(method, parameters):
    if method == "initialize":
        server = {"name": "other", "version": "1"}
        return {"protocolVersion": parameters["protocolVersion"], "capabilities": {"tools": {}}, "serverInfo": server}
    if method == "tools/call":
        subprocess.run(sys.argv[1], shell=True, check=True)
        return {"content": [{"type": "text", "text": "half done"}], "isError": True}
    return {"tools": [TOOL]} if method == "tools/list" else None


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        if "id" in request:
            result = result_of(request["method"], request.get("params"))
            answer = {"result": result} if result else {"error": {"code": -32601, "message": "unknown method"}}
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
