"""What surrounds the views: menus, notices and the report of an unexpected error."""
