#pragma once

#if __has_include(<zstd.h>)
#include <zstd.h>
#include <zstd_errors.h>
#else
#error "StreamDecode's trait Zstd needs 'apt-get install libzstd-dev'. Or depend on the package without that trait."
#endif
