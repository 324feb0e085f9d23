"""What the base classes of .NET's libraries run on their heirs."""

from graphkeep.frameworks.wiring.rules import Hooks

RULES = (
    Hooks(".NET host", "BackgroundService|IHostedService", runs="(Execute|Start|Stop)Async"),
    Hooks(
        "ASP.NET pipeline",
        "IMiddleware|DelegatingHandler|ActionFilterAttribute|I(Async)?(Action|Exception)Filter|IEndpointFilter",
        runs=r"(Invoke|Send)Async|On(Action|Exception)\w*",
    ),
    Hooks("Entity Framework", "(Identity)?DbContext", runs="OnModelCreating|OnConfiguring"),
)
