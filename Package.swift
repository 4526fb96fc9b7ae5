// swift-tools-version: 6.3
import PackageDescription

// A trait cannot be limited to a platform, so what it brings is.
let yajl: Target.Dependency = .target(name: "CYajl", condition: .when(platforms: [.linux], traits: ["Yajl"]))
let zlib: Target.Dependency = .target(name: "CZlib", condition: .when(traits: ["Gzip"]))
let settings: [SwiftSetting] = [
    .define("LINKS_YAJL", .when(platforms: [.linux], traits: ["Yajl"])),
    .define("LINKS_ZLIB", .when(traits: ["Gzip"])),
]

let package: Package = Package(
    name: "StreamDecode",
    platforms: [.macOS(.v15)],
    products: [
        .library(name: "StreamDecode", targets: ["StreamDecode"]),
        .executable(name: "streambench", targets: ["streambench"]),
    ],
    traits: [
        .trait(name: "Yajl", description: "On Linux, links the system's yajl and makes it the default parser."),
        .trait(name: "Gzip", description: "Links the system's zlib, to read and write gzip."),
        .default(enabledTraits: ["Yajl", "Gzip"]),
    ],
    targets: [
        .systemLibrary(name: "CYajl", pkgConfig: "yajl", providers: [.apt(["libyajl-dev"]), .yum(["yajl-devel"])]),
        .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"]), .yum(["zlib-devel"])]),
        .target(name: "StreamDecode", dependencies: [yajl, zlib], swiftSettings: settings),
        .executableTarget(name: "streambench", dependencies: ["StreamDecode", yajl], swiftSettings: settings),
        .testTarget(name: "StreamDecodeTests", dependencies: ["StreamDecode"], swiftSettings: settings),
    ],
    swiftLanguageModes: [.v6]
)
