// The build copies Go's own wasm_exec.js beside host.js. It defines the global class Go.
export {};
