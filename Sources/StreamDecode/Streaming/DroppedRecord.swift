/// Thrown for a record that a lenient stream leaves out. An optional would cost every record a metadata look-up.
struct DroppedRecord: Error {}
