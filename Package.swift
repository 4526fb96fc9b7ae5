// swift-tools-version: 6.3
import PackageDescription

let package: Package = Package(
    name: "StreamDecode",
    platforms: [.macOS(.v15)],
    products: [
        .library(name: "StreamDecode", targets: ["StreamDecode"]),
        .executable(name: "streambench", targets: ["streambench"]),
    ],
    targets: [
        .systemLibrary(name: "CYajl", pkgConfig: "yajl", providers: [.apt(["libyajl-dev"]), .brew(["yajl"])]),
        .target(name: "StreamDecode", dependencies: ["CYajl"]),
        .executableTarget(name: "streambench", dependencies: ["StreamDecode", "CYajl"]),
        .testTarget(name: "StreamDecodeTests", dependencies: ["StreamDecode"]),
    ],
    swiftLanguageModes: [.v6]
)
