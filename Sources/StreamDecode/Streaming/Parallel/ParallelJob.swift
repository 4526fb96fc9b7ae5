/// A work unit on its way to a thread, and the records that came of it. Once those are taken it can be used again.
///
/// A short text can make very many records, or very large ones. Such a unit is decoded in several turns.
final class ParallelJob<Record> {
    /// Each repair with the number of records that came before it, the last first.
    typealias Repairs = [(position: Int, repair: Repair)]

    /// The most that the records of one turn take, not counting what they refer to.
    private static var maxRecordBytes: Int { 4 << 20 }
    /// The most records of one turn where each may bring repairs, which are large.
    private static var maxRecordsWithRepairs: Int { 8192 }

    var unit: WorkUnit?
    var records: MovingQueue<Record> = MovingQueue(capacity: 0)
    var repairs: Repairs = []
    /// What ends the stream after the records.
    var failure: (any Error)?
    private var window: Window?
    /// What is left for further turns, the last run first.
    private var rest: WorkUnit.Contents = WorkUnit.Contents()
    /// Whether bookmarks may be asked for. Only then are the properties below kept.
    private let marksPlaces: Bool
    private var bookmarks: BookmarkFinder?
    /// For each record that was dropped, the number of those that came before it and were not.
    private var drops: [Int] = []
    private var passedDrops: Int = 0
    /// The place after all that was decoded or dropped.
    private(set) var lastBookmark: Bookmark?

    init(marksPlaces: Bool) {
        self.marksPlaces = marksPlaces
    }

    /// Whether `run` has more to decode, once the records have been taken.
    var hasAnotherTurn: Bool { !rest.runs.isEmpty }

    /// The place after the first `count` records of this turn. `count` must not be less than before.
    func bookmark(after count: Int) -> Bookmark? {
        while passedDrops < drops.count, drops[passedDrops] < count { passedDrops += 1 }
        return bookmarks?.bookmark(after: count + passedDrops)
    }

    func run(session: inout Session, reads: [Records<Record>.Read], until stop: StopSignal? = nil) {
        decodeRecords(session: session, reads: reads, until: stop)
        // A record may have stored its decoder, which the caller's thread can use from now on.
        Session.renewIfShared(&session)
    }

    /// Lets go of the work unit. Returns its window, unless a record has kept it or has made it very large.
    func finish() -> Window? {
        (bookmarks, lastBookmark) = (nil, nil)
        return isKnownUniquelyReferenced(&window) && window?.isInflated == false ? window.take() : nil
    }

    /// It is a separate function, so that its own references to the session are gone when it returns.
    @inline(never)
    private func decodeRecords(session: Session, reads: [Records<Record>.Read], until stop: StopSignal?) {
        if let contents = unit.take()?.contents() {
            rest = WorkUnit.Contents(runs: contents.runs.reversed(), failure: contents.failure)
            window = contents.runs.last?.run.window
        } else if !hasAnotherTurn {
            return
        }
        let stride = MemoryLayout<Record>.stride
        let runs = takeRuns(
            upTo: min(max(Self.maxRecordBytes / stride, 1), session.hasListener ? Self.maxRecordsWithRepairs : .max))
        (drops, passedDrops) = ([], 0)
        // The queue is filled as a local, since the job may share a cache line with one that the caller is reading.
        var records = MovingQueue<Record>(capacity: 0)
        swap(&records, &self.records)
        session.heldRepairs = []
        do {
            try records.restart(forUpTo: runs.reduce(0) { $0 + $1.run.count })
            for run in runs {
                let read = reads[run.pathIndex]
                var cursor = RecordCursor(run, session: session)
                while let node = cursor.next(), stop?.isRaised != true {
                    let position = records.end
                    defer { if session.hasListener { takeRepairs(from: session, at: position) } }
                    do { records.append(try read(node)) } catch is DroppedRecord {
                        if marksPlaces { drops.append(position) }
                    }
                }
            }
            if !hasAnotherTurn { failure = rest.failure.take() }
        } catch {
            failure = error is OutOfMemory ? window?.outOfMemoryError ?? error : error
            rest = WorkUnit.Contents()
        }
        session.heldRepairs = nil
        if marksPlaces {
            var finder = BookmarkFinder(runs)
            bookmarks = finder
            lastBookmark = finder.bookmark(after: records.end + drops.count)
        }
        self.records = records
        repairs.reverse()
    }

    private func takeRuns(upTo maxCount: Int) -> [SelectedRecords] {
        var (runs, room) = ([SelectedRecords](), maxCount)
        while room > 0, let count = rest.runs.last?.run.count {
            runs.append(count <= room ? rest.runs.removeLast() : rest.runs[rest.runs.count - 1].removeFirst(room))
            room -= min(count, room)
        }
        return runs
    }

    private func takeRepairs(from session: Session, at position: Int) {
        guard let held = session.heldRepairs, !held.isEmpty else { return }
        repairs += held.map { (position, $0) }
        session.heldRepairs = []
    }
}
