package io.dynamicpool.server.internal.web;

import io.dynamicpool.core.internal.text.Text;
import io.dynamicpool.server.internal.base.Refusal;
import java.util.Locale;
import lombok.extern.slf4j.Slf4j;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.transaction.TransactionException;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Turns failures into answers with {@code faults}. No answer quotes a request's body, which may hold a password. */
@Slf4j
@RestControllerAdvice
final class Refusals {
    @ExceptionHandler
    ResponseEntity<Refusal.Body> refused(Refusal refusal, Locale language) {
        return ResponseEntity.status(refusal.status)
                .contentType(MediaType.APPLICATION_JSON)
                .body(refusal.body(language));
    }

    @ExceptionHandler
    ResponseEntity<Refusal.Body> unreadable(HttpMessageNotReadableException e, Locale language) {
        return refused(Refusal.badRequest("fleet.bad-json"), language);
    }

    @ExceptionHandler
    ResponseEntity<Refusal.Body> mistyped(MethodArgumentTypeMismatchException e, Locale language) {
        return refused(Refusal.badRequest("fleet.bad-parameter", e.getName()), language);
    }

    @ExceptionHandler
    ResponseEntity<Refusal.Body> missing(MissingServletRequestParameterException e, Locale language) {
        return refused(Refusal.badRequest("fleet.bad-parameter", e.getParameterName()), language);
    }

    @ExceptionHandler
    ResponseEntity<Refusal.Body> notJson(HttpMediaTypeNotSupportedException e, Locale language) {
        return refused(Refusal.of(HttpStatus.UNSUPPORTED_MEDIA_TYPE, "fleet.bad-json"), language);
    }

    @ExceptionHandler({DataAccessException.class, TransactionException.class})
    ResponseEntity<Refusal.Body> databaseFailed(RuntimeException e, Locale language) {
        log.warn("The database failed: {}", Text.of(NestedExceptionUtils.getMostSpecificCause(e)));
        return refused(Refusal.of(HttpStatus.SERVICE_UNAVAILABLE, "fleet.no-database"), language);
    }

    /** For a member of a request's JSON. */
    static <T> T required(@Nullable T value, String name) {
        if (value == null) {
            throw Refusal.badRequest("fleet.bad-parameter", name);
        }
        return value;
    }
}
