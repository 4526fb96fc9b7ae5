// swift-tools-version: 6.3
import CompilerPluginSupport
import Foundation
import PackageDescription

let apple: [Platform] = [.macOS, .macCatalyst, .iOS, .tvOS, .watchOS, .visionOS]

// A trait cannot be limited to a platform, so what it brings is.
let yajl: Target.Dependency = .target(name: "CYajl", condition: .when(platforms: [.linux], traits: ["Yajl"]))
let zlib: Target.Dependency = .target(name: "CStreamDecodeZlib", condition: .when(traits: ["Gzip"]))
let zstd: Target.Dependency = .target(name: "CStreamDecodeZstd", condition: .when(traits: ["Zstd"]))
let privacy: Target.Dependency = .target(name: "StreamDecodePrivacy", condition: .when(platforms: apple))
let macros: Target.Dependency = .target(name: "StreamDecodeMacros", condition: .when(traits: ["Macros"]))
let settings: [SwiftSetting] = [
    .define("MACROS", .when(traits: ["Macros"])),
    .define("LINKS_YAJL", .when(platforms: [.linux], traits: ["Yajl"])),
    .define("LINKS_ZLIB", .when(traits: ["Gzip"])),
    .define("LINKS_ZSTD", .when(traits: ["Zstd"])),
    .define("FULL_FOUNDATION", .when(traits: ["FullFoundation"])),
    .define("FULL_FOUNDATION", .when(platforms: apple)),
    .enableUpcomingFeature("MemberImportVisibility"),
]

// SwiftPM warns about a pkg-config file that it cannot find, even where the library is not used. One in the system's own
// folders needs none.
func pkgConfig(_ name: String) -> String? {
    (Context.environment["PKG_CONFIG_PATH"] ?? "").split(separator: ":")
        .contains { FileManager.default.fileExists(atPath: "\($0)/\(name).pc") } ? name : nil
}

// Without a network, this names the toolchain's own swift-syntax, in its `lib/swift/host`, to use in place of the package.
let toolchainSyntax: String? = Context.environment["STREAMDECODE_SWIFT_SYNTAX"].flatMap { $0.isEmpty ? nil : $0 }
let syntaxPackage: Package.Dependency = .package(
    url: "https://github.com/swiftlang/swift-syntax", "603.0.0"..<"605.0.0")
let syntaxSettings: [SwiftSetting] =
    settings
    + (toolchainSyntax.map { [.define("TOOLCHAIN_SYNTAX"), .unsafeFlags(["-I", $0], .when(traits: ["Macros"]))] } ?? [])
let syntaxLinking: [LinkerSetting] =
    toolchainSyntax.map { [.unsafeFlags(["-L", $0, "-Xlinker", "-rpath", "-Xlinker", $0], .when(traits: ["Macros"]))] }
    ?? []

func syntax(_ products: String...) -> [Target.Dependency] {
    toolchainSyntax == nil
        ? products.map { .product(name: $0, package: "swift-syntax", condition: .when(traits: ["Macros"])) } : []
}

let package: Package = Package(
    name: "StreamDecode",
    platforms: [.iOS(.v15), .macOS(.v12), .tvOS(.v15), .watchOS(.v8), .visionOS(.v1)],
    products: [
        .library(name: "StreamDecode", targets: ["StreamDecode"]),
        .executable(name: "streambench", targets: ["streambench"]),
    ],
    traits: [
        .trait(name: "Yajl", description: "On Linux, links the system's yajl and makes it the default parser."),
        .trait(name: "Gzip", description: "Links the system's zlib, to read and write gzip."),
        .trait(name: "FullFoundation", description: "On Linux, links all of Foundation and not only its essentials."),
        .trait(name: "Zstd", description: "Links the system's libzstd, to read and write zstd."),
        .trait(name: "Macros", description: "Adds @Mappable, which is built on swift-syntax."),
        .default(enabledTraits: ["Yajl", "Gzip", "FullFoundation"]),
    ],
    dependencies: toolchainSyntax == nil ? [syntaxPackage] : [],
    targets: [
        .systemLibrary(name: "CYajl", pkgConfig: pkgConfig("yajl")),
        .systemLibrary(name: "CStreamDecodeZstd", pkgConfig: pkgConfig("libzstd")),
        .systemLibrary(name: "CStreamDecodeZlib"),
        .systemLibrary(name: "CStreamDecode"),
        .target(name: "StreamDecodePrivacy", resources: [.copy("PrivacyInfo.xcprivacy")]),
        .macro(
            name: "StreamDecodeMacros",
            dependencies: syntax(
                "SwiftCompilerPlugin", "SwiftDiagnostics", "SwiftParser", "SwiftSyntax", "SwiftSyntaxBuilder",
                "SwiftSyntaxMacros"),
            swiftSettings: syntaxSettings, linkerSettings: syntaxLinking),
        .target(
            name: "StreamDecode", dependencies: ["CStreamDecode", yajl, zlib, zstd, privacy, macros],
            swiftSettings: settings),
        .executableTarget(name: "streambench", dependencies: ["StreamDecode", yajl], swiftSettings: settings),
        .testTarget(name: "StreamDecodeTests", dependencies: ["StreamDecode", "streambench"], swiftSettings: settings),
    ],
    swiftLanguageModes: [.v6]
)
