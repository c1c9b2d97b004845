//! The instruction gate, which `bench/gate` runs.

mod workloads;

use plybound_gate::gate;
use workloads::*;

with_workloads!(gate);
