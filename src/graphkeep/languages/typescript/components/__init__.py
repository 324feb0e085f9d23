"""Vue and Svelte components. The scripts are TypeScript or JavaScript, and the markup is code at the top of the file.

The component itself is the definition with the empty name, so rendering it is a call of its file.
"""

from graphkeep.languages.typescript.components import svelte, vue

CONTAINERS = {"vue": vue.unpack, "svelte": svelte.unpack}
