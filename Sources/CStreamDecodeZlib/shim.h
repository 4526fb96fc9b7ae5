#pragma once

#if __has_include(<zlib.h>)
#include <zlib.h>

/// The largest window, plus 16 for gzip's header and checksum in place of zlib's own.
enum { csd_gzip_window = MAX_WBITS + 16 };

/// These two are macros, which Swift does not import.
static inline int csd_start_inflating(z_stream *stream) {
    return inflateInit2(stream, csd_gzip_window);
}

static inline int csd_start_deflating(z_stream *stream) {
    return deflateInit2(stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, csd_gzip_window, 8, Z_DEFAULT_STRATEGY);
}
#else
#error "StreamDecode's trait Gzip needs 'apt-get install zlib1g-dev'. Or depend on the package without that trait."
#endif
