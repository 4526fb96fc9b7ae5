#pragma once

#if __has_include(<yajl/yajl_parse.h>)
#include <yajl/yajl_parse.h>

/// yajl_config is variadic, which Swift cannot call.
static inline void cyajl_enable(yajl_handle handle, yajl_option option) {
    yajl_config(handle, option, 1);
}
#else
#error "StreamDecode's trait Yajl needs 'apt-get install libyajl-dev'. Or depend on the package with traits: []."
#endif
