/// A work unit on its way to a thread, and the records that came of it. Once those are taken it can be used again.
final class ParallelJob<Record> {
    /// Each repair with the number of records that came before it, the last first.
    typealias Repairs = [(position: Int, repair: Repair)]

    var unit: WorkUnit?
    var records: MovingQueue<Record> = MovingQueue(capacity: 0)
    var repairs: Repairs = []
    /// What ends the stream after the records.
    var failure: (any Error)?
    private var window: Window?
    /// Whether bookmarks may be asked for. Only then are the three below kept.
    private let marksPlaces: Bool
    private var runs: [SelectedRecords] = []
    /// For each record that was dropped, the number of those that came before it and were not.
    private var drops: [Int] = []
    /// The place after all that was decoded or dropped.
    private(set) var lastBookmark: Bookmark?

    init(marksPlaces: Bool) {
        self.marksPlaces = marksPlaces
    }

    /// The place after the first `count` records.
    func bookmark(after count: Int) -> Bookmark? {
        runs.bookmark(after: count + drops.count { $0 < count })
    }

    func run(session: inout Session, read: Records<Record>.Read, until stop: StopSignal? = nil) {
        decodeRecords(session: session, read: read, until: stop)
        // A record may have stored its decoder, which the caller's thread can use from now on.
        Session.renewIfShared(&session)
    }

    /// Lets go of the work unit. Returns its window, unless a record has kept it or has made it very large.
    func finish() -> Window? {
        (runs, drops, lastBookmark) = ([], [], nil)
        return isKnownUniquelyReferenced(&window) && window?.isInflated == false ? window.take() : nil
    }

    /// Apart, so that its own references to the session are gone when it returns.
    @inline(never)
    private func decodeRecords(session: Session, read: Records<Record>.Read, until stop: StopSignal?) {
        guard let contents = unit.take()?.contents() else { return }
        // The queue is filled as a local, since the job may share a cache line with one that the caller is reading.
        var records = MovingQueue<Record>(capacity: 0)
        swap(&records, &self.records)
        records.restart(forUpTo: contents.runs.reduce(0) { $0 + $1.run.count })
        session.heldRepairs = []
        do {
            for run in contents.runs {
                var cursor = RecordCursor(run, session: session)
                while let node = cursor.next(), stop?.isRaised != true {
                    let position = records.end
                    defer { if session.hasListener { takeRepairs(from: session, at: position) } }
                    do { records.append(try read(node)) } catch is DroppedRecord {
                        if marksPlaces { drops.append(position) }
                    }
                }
            }
            failure = contents.failure
        } catch {
            failure = error
        }
        session.heldRepairs = nil
        if marksPlaces {
            (runs, lastBookmark) = (contents.runs, contents.runs.bookmark(after: records.end + drops.count))
        }
        self.records = records
        repairs.reverse()
        window = contents.runs.last?.run.window
    }

    private func takeRepairs(from session: Session, at position: Int) {
        guard let held = session.heldRepairs, !held.isEmpty else { return }
        repairs += held.map { (position, $0) }
        session.heldRepairs = []
    }
}
