"""The facts that the rules read: liveness, copies, cycles and layers."""
