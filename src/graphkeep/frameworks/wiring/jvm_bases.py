"""What the base classes of Java's libraries run on their heirs."""

from graphkeep.frameworks.wiring.rules import Hooks

RULES = (
    Hooks("thread", "Thread", runs="run", when="start"),
    Hooks(
        "servlet container",
        "HttpServlet|GenericServlet|HttpFilter|GenericFilterBean|OncePerRequestFilter|HandlerInterceptor",
        runs="do(Get|Post|Put|Delete|Filter|FilterInternal)|shouldNotFilter|service|init|preHandle|postHandle",
    ),
)
