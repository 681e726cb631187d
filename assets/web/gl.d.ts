// What miniquad's gl.js gives to the page.
declare const canvas: HTMLCanvasElement;
declare const importObject: { env: WebAssembly.ModuleImports };
declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: { main(): void };
declare function add_missing_functions_stabs(module: WebAssembly.Module): void;
