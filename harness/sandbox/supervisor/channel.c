// The socket to the grader. A request is a row of numbers (doubles) and byte strings (a length,
// then the bytes). A reply is a type and a length (32 bits each), then the bytes.
//
// Large data only passes through these two buffers. The supervisor has to stay small, because the
// kernel counts its memory into the peak of every program that it starts.
#include "supervisor.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

// Waking the grader costs more than a tiny program does, so replies go out in batches.
#define BATCH_MS 8

static char input[1 << 16], output[1 << 16];
static size_t input_start, input_end, output_end;
static double sent_at;

void send_replies(void) {
  write_all(CHANNEL, output, output_end);
  output_end = 0;
  sent_at = now_ms();
}

void send_replies_if_due(void) {
  if (now_ms() - sent_at >= BATCH_MS) send_replies();
}

// A running program must stay watched, even while the grader is too busy to read.
void send_replies_without_waiting(void) {
  if (output_end == 0 || now_ms() - sent_at < BATCH_MS) return;
  ssize_t sent = send(CHANNEL, output, output_end, MSG_DONTWAIT);
  if (sent <= 0) return;
  output_end -= (size_t)sent;
  memmove(output, output + sent, output_end);
  sent_at = now_ms();
}

static size_t output_room(void) {
  if (output_end == sizeof output) send_replies();
  return sizeof output - output_end;
}

static void append(const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    size_t room = output_room(), part = MIN(room, size - done);
    memcpy(output + output_end, (const char *)bytes + done, part);
    output_end += part;
    done += part;
  }
}

void reply(enum reply_type type, const void *bytes, size_t size) {
  append((uint32_t[]){type, (uint32_t)size}, 2 * sizeof(uint32_t));
  append(bytes, size);
}

void reply_from(enum reply_type type, int fd, int64_t start, int64_t size) {
  append((uint32_t[]){type, (uint32_t)size}, 2 * sizeof(uint32_t));
  for (int64_t done = 0; done < size;) {
    size_t room = output_room();
    ssize_t part = pread(fd, output + output_end, MIN(room, (size_t)(size - done)), start + done);
    if (part <= 0) fail("read a file to its end");
    output_end += (size_t)part;
    done += part;
  }
}

// Consumes up to `wanted` bytes, at least one.
static size_t take(size_t wanted, const char **bytes) {
  if (input_start == input_end) {
    ssize_t length = recv(CHANNEL, input, sizeof input, MSG_DONTWAIT);
    if (length < 0) {
      send_replies();
      length = read(CHANNEL, input, sizeof input);
    }
    if (length <= 0) _exit(0);
    input_start = 0;
    input_end = (size_t)length;
  }
  size_t part = MIN(wanted, input_end - input_start);
  *bytes = input + input_start;
  input_start += part;
  return part;
}

static void receive(void *into, size_t size) {
  for (size_t done = 0; done < size;) {
    const char *bytes;
    size_t part = take(size - done, &bytes);
    memcpy((char *)into + done, bytes, part);
    done += part;
  }
}

int64_t receive_number(void) {
  double number;
  receive(&number, sizeof number);
  return (int64_t)MIN(number, 0x1p53);
}

char *receive_text(void) {
  size_t size = (size_t)receive_number();
  char *text = calloc(size + 1, 1);
  if (!text) fail("hold a request");
  receive(text, size);
  return text;
}

char **receive_texts(void) {
  size_t count = (size_t)receive_number();
  char **texts = calloc(count + 1, sizeof *texts);
  if (!texts) fail("hold a request");
  for (size_t i = 0; i < count; i++) texts[i] = receive_text();
  return texts;
}

void free_texts(char **texts) {
  for (char **text = texts; *text; text++) free(*text);
  free(texts);
}

void receive_bytes_into(int fd, int64_t size) {
  for (size_t done = 0; done < (size_t)size;) {
    const char *bytes;
    size_t part = take((size_t)size - done, &bytes);
    write_all(fd, bytes, part);
    done += part;
  }
}

int64_t receive_into(int fd) {
  int64_t size = receive_number();
  receive_bytes_into(fd, size);
  return size;
}
