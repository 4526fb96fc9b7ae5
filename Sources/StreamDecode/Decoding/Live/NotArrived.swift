/// In a snapshot: too little of a value has arrived to show it.
struct NotArrived: Error {}
