package io.jenkins.plugins.devicebenchmark.android.target;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import io.jenkins.plugins.devicebenchmark.android.utils.Tags;
import io.jenkins.plugins.devicebenchmark.android.utils.Times;

/** Sends the time of a call. It holds no data. */
public final class TimedProvider extends ContentProvider {
    @Override
    public Bundle call(String method, String argument, Bundle extras) {
        Times.send(extras, Tags.PROVIDER_CALLED);
        return null;
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String selection, String[] arguments, String order) {
        return null;
    }

    @Override
    public String getType(Uri uri) {
        return null;
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
        return null;
    }

    @Override
    public int delete(Uri uri, String selection, String[] arguments) {
        return 0;
    }

    @Override
    public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
        return 0;
    }
}
