// The other files of this folder are links to the library's, which a macro cannot import. These are the names that they
// need of it.

enum JSONPath {
    enum Component: Hashable {
        case key(String)
        case index(Int)
        case anyElement, anyMember
    }
}

struct JSONPathError: Error {
    let path: String
    let reason: String
}
