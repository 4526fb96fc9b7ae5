/// The names that a generated type would hide: those of Swift, Foundation and StreamDecode that have up to two words,
/// and those that the generated code uses.
enum ReservedTypeNames {
    static let list: String = """
        Actor AdditiveArithmetic AffineTransform AlignmentOptions Any AnyActor AnyClass AnyCollection AnyHashable
        AnyIndex AnyIterator AnyObject AnySequence Array ArraySlice AsyncSequence AsyncStream Atomic
        AttributeContainer AttributeScope AttributeScopes AttributedString AttributedSubstring BidirectionalCollection
        BidirectionalIndexable BidirectionalSlice BinaryInteger BitwiseCopyable BlockOperation Bool Bundle CBool CChar
        CChar16 CChar32 CChar8 CDouble CGFloat CGPoint CGRect CGSize CInt CLong CLongDouble CLongLong CShort
        CSignedChar CUnsignedChar CUnsignedInt CUnsignedLong CUnsignedShort CVarArg CWideChar Calendar
        CancellationError CaseDefaultable CaseIterable Character CharacterSet CheckedContinuation Clock ClosedRange
        CocoaError Codable CodableConfiguration CodingKey CodingKeys Collection CollectionDifference CommandLine
        Comparable ComparableComparator Comparator ComparisonResult ConcurrentValue ContiguousArray ContiguousBytes
        ContinuousClock Copyable CountableRange CustomNSError CustomReflectable CustomizesDecoding Darwin Data
        DataProtocol Date DateComponents DateFormatter DateInterval DateStrategy Decimal DeclaresDefaults Decodable
        DecodedStream Decoder DecodingError DecodingLimits DecodingProgress DefaultIndices Deserializable Dictionary
        DictionaryIndex DictionaryIterator DictionaryLiteral Dimension DiscontiguousSlice Dispatch DispatchQueue
        Double Duration DurationProtocol DynamicKey EmptyCollection EmptyIterator Encodable Encoder EncodingError
        EnergyFormatter Entry EnumeratedIterator EnumeratedSequence Equatable Error Escapable Executor ExecutorJob
        Expression FileChunks FileHandle FileManager FilePart FinishesMapping FlattenCollection FlattenSequence Float
        Float16 Float32 Float64 Float80 FloatingPoint FormatStyle Formatter Foundation FoundationEssentials Glibc
        GlobalActor HTTPCookie HTTPURLResponse Hashable Hasher Host Identifiable IndexPath IndexSet Indexable
        IndexableBase IndexingIterator InflectionRule InlineArray InputStream InstantProtocol Int Int128 Int16 Int32
        Int64 Int8 IteratorProtocol IteratorSequence JSONDecoder JSONDestination JSONEncoder JSONEvent JSONIOError
        JSONNumber JSONPath JSONPathError JSONSerialization JSONSource JSONSyntaxError JSONValue Job JobPriority
        JoinedIterator JoinedSequence KeyPath KeyRule KeyedDecodingContainer KeyedDecodingContainerProtocol
        KeyedEncodingContainer KeyedEncodingContainerProtocol LazySequence LengthFormatter Leniency Lenient Locale
        LocalizedError Located MainActor ManagedBuffer Mappable Mapper MassFormatter Measurement MemoryLayout Mirror
        MirrorPath Morphology MutableCollection MutableIndexable MutableSlice MutableSpan Mutex NSError NSNull
        NSNumber NSObject Never Notification NotificationCenter NotificationQueue NumberFormatter Numeric ObjCBool
        ObjectIdentifier Observable Observation OpaquePointer Operation OperationQueue OptionSet Optional
        OrderedEntries OutputSpan OutputStream POSIXError ParseStrategy ParserKind Pipe Port PortDelegate PortMessage
        Predicate PredicateBindings PredicateError PredicateExpression PredicateExpressions PrefixSequence Process
        ProcessInfo Progress ProgressKind ProgressReporting Protocol PushDecoder Range RangeExpression RangeSet Raw
        RawJSON RawRepresentable RawSpan RawValue RecordWriter RecoverableError ReferenceConvertible Regex
        RegexComponent Repair RepairLog Repeated Result ReversedCollection ReversedIndex Root RunLoop Scanner Self
        Sendable SendableMetatype Sequence SerialExecutor Set SetAlgebra SetIndex SetIterator SignedInteger
        SignedNumeric SingleValueDecodingContainer SingleValueEncodingContainer Slice SocketPort SortComparator
        SortDescriptor SortOrder Span StaticString Stream StreamDecode StreamDecoder StreamDelegate StrictlyDecoded
        StrideThrough StrideTo Strideable String StringProtocol StringStyle StringTransform Substring SuspendingClock
        Swift SyntaxOptions Task TaskExecutor TaskGroup TaskLocal TaskPriority Thread TimeInterval TimeZone Timer
        Transformed Type UInt UInt128 UInt16 UInt32 UInt64 UInt8 URL URLComponents URLError URLQueryItem URLRequest
        URLResourceKey URLResourceValues URLResponse URLSession UTF16 UTF32 UTF8 UTF8Span UUID UnboundedRange
        UnfoldSequence Unicode UnicodeCodec UnicodeScalar Unit UnitArea UnitDuration UnitLength UnitMass UnitSpeed
        UnitTemperature UnitVolume UnkeyedDecodingContainer UnkeyedEncodingContainer Unmanaged UnownedJob
        UnsafePointer UnsignedInteger UserDefaults ValueTransform Void WordPair XMLDocument XMLElement XMLNode
        Zip2Iterator Zip2Sequence EncodedChunks From MapWriter Otherwise PartialDecoder Records ReversibleMappable
        StreamEncoder Streamed Unmapped
        """
}
