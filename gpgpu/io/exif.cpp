#include "io/picture.hpp"

#include <libexif/exif-data.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace gpgpu::io {
namespace {

using Exif = std::unique_ptr<ExifData, void (*)(ExifData *)>;

int orientation_in(ExifData &data) {
  const ExifEntry *entry = exif_content_get_entry(data.ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
    return 1;
  }
  return exif_get_short(entry->data, exif_data_get_byte_order(&data));
}

std::string text_in(ExifData &data, ExifTag tag) {
  const ExifEntry *entry = exif_content_get_entry(data.ifd[EXIF_IFD_EXIF], tag);
  return entry == nullptr
             ? ""
             : std::string(entry->data, std::find(entry->data, entry->data + entry->size, 0));
}

void add_text(ExifData &data, ExifTag tag, const std::string &text) {
  const std::unique_ptr<ExifEntry, void (*)(ExifEntry *)> entry(exif_entry_new(), exif_entry_unref);
  entry->tag = tag;
  entry->format = EXIF_FORMAT_ASCII;
  entry->components = entry->size = static_cast<unsigned>(text.size() + 1);
  entry->data = static_cast<unsigned char *>(std::malloc(entry->size)); // The entry frees it.
  std::memcpy(entry->data, text.c_str(), entry->size);
  exif_content_add_entry(data.ifd[EXIF_IFD_EXIF], entry.get());
}

} // namespace

void apply_exif(Picture &picture, ByteView exif) {
  Bytes segment(exif_prefix.begin(), exif_prefix.end());
  std::copy(exif.begin(), exif.end(), std::back_inserter(segment));
  const Exif data(exif_data_new(), exif_data_unref);
  // Following the specification would make up entries that the file lacks.
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(data.get(), segment.data(), static_cast<unsigned>(segment.size()));
  turn_upright(picture, orientation_in(*data));
  if (const std::string date = text_in(*data, EXIF_TAG_DATE_TIME_ORIGINAL);
      date.size() == date_length) {
    picture.date_taken = date + text_in(*data, EXIF_TAG_OFFSET_TIME_ORIGINAL).substr(0, 6);
  }
}

Bytes exif_of(const Picture &picture) {
  if (picture.date_taken.size() < date_length) {
    return {};
  }
  const Exif data(exif_data_new(), exif_data_unref);
  add_text(*data, EXIF_TAG_DATE_TIME_ORIGINAL, picture.date_taken.substr(0, date_length));
  if (picture.date_taken.size() > date_length) {
    add_text(*data, EXIF_TAG_OFFSET_TIME_ORIGINAL, picture.date_taken.substr(date_length));
  }
  unsigned char *segment = nullptr;
  unsigned size = 0;
  exif_data_save_data(data.get(), &segment, &size);
  const std::unique_ptr<unsigned char, void (*)(void *)> owned(segment, std::free);
  return {segment, segment + size};
}

} // namespace gpgpu::io
