package io.dynamicpool.core.internal;

/** Tests types by name, for a class that the application may not have. */
public final class ClassNames {

    private ClassNames() {}

    /** Whether the type or one of its superclasses has this name. */
    public static boolean isOrExtends(Class<?> type, String className) {
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            if (each.getName().equals(className)) {
                return true;
            }
        }
        return false;
    }
}
