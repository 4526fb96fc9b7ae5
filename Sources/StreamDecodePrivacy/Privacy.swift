// The manifest declares `stat` and `fstat`, by which the library sees that a file has changed while it is read: for
// the app's own files (C617.1), and for those that the user has granted (3B52.1).
//
// It has a target of its own because a target with resources imports all of Foundation, on every system.
