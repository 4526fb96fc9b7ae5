/// A share on its way to a thread, and the records that came of it.
final class ParallelJob<Record> {
    /// Each repair with the number of records that came before it, the last first.
    typealias Repairs = [(position: Int, repair: Repair)]

    private var share: Share?
    var records: MovingQueue<Record> = MovingQueue(capacity: 0)
    private(set) var repairs: Repairs = []
    /// What ends the stream after the records.
    private(set) var failure: (any Error)?
    private var window: Window?

    init(_ share: Share? = nil, failure: (any Error)? = nil) {
        self.share = share
        self.failure = failure
    }

    func run(session: inout Session, read: StreamRequest<Record>.Read, until stop: StopSignal? = nil) {
        decodeRecords(session: session, read: read, until: stop)
        // A record may have stored its decoder, which the caller's thread can use from now on.
        Session.renewIfShared(&session)
    }

    /// The share's window, unless a record has kept it or has made it very large.
    func takeSpareWindow() -> Window? {
        isKnownUniquelyReferenced(&window) && window?.isInflated == false ? window.take() : nil
    }

    @inline(never)
    private func decodeRecords(session: Session, read: StreamRequest<Record>.Read, until stop: StopSignal?) {
        guard let contents = share.take()?.contents() else { return }
        // The queue is filled as a local, since the job may share a cache line with one that the caller is reading.
        var records = MovingQueue<Record>(capacity: contents.runs.reduce(0) { $0 + $1.run.count })
        session.heldRepairs = []
        do {
            for run in contents.runs {
                var cursor = RecordCursor(run, session: session)
                while stop?.isRaised != true, let node = cursor.next() {
                    let position = records.end
                    defer { if session.hasListener { takeRepairs(from: session, at: position) } }
                    if let record = try read(node) { records.append(record) }
                }
            }
            failure = contents.failure
        } catch {
            failure = error
        }
        session.heldRepairs = nil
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
