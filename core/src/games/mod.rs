//! The bundled games, one feature each. They use only the public API that any game would.
