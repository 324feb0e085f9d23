"""The methods that Ruby, Rails and common gems call on an application's objects. A listing has patterns.

A name is listed without its `?`, `!` or `=`. An override that calls `super` needs no entry.
"""

# Among the decorators of a type or a method: it is no mixin, whose host may have any base.
HAS_HOST = "host"
# Starts a sign with the outermost name of a file's types, in lower case.
ROOT = "root:"
# These stand among the bases: of a class that is declared elsewhere, of a helper, and of a model that Devise extends.
REOPENED, VIEW, DEVISE = "<reopened>", "<view>", "<devise>"

# Any object may be handed to these protocols.
OF_ANY_OBJECT = r"""
    \W.* initialize(?:_copy|_dup|_clone)? method_missing respond_to(?:_missing)? const_(?:missing|added) inherited
    included extended prepended (?:append|prepend)_features extend_object (?:singleton_)?method_(?:added|removed) to_\w+
    inspect pretty_print\w* hash eql equal coerce succ each(?:_pair)? call new name size length empty blank present
    deconstruct(?:_keys)? marshal_(?:dump|load) _dump _load encode_with init_with dump load exception cause message
    (?:full|detailed)_message backtrace as_json json_create serializable_hash read_attribute_for_\w+ acts_like_\w+
    read write close rewind flush sync eof gets puts print tty path original_filename content_type html_safe
    readpartial (?:read|write)_nonblock readlines? each_(?:line|byte) seek pos binmode closed (?:set|external)_encoding
    debug info warn error fatal add log level formatter silence tagged start finish publish emit report run
    id persisted new_record destroyed marked_for_destruction errors model_name human_attribute_name lookup_ancestors
    i18n_scope cache_(?:key|version|key_with_version) render_in format matches deliver settings perform flipper_id
    (?:delivering|delivered|previewing)_email table_name_(?:prefix|suffix) use_relative_model_naming railtie_\w+
    (?:before|after|around)(?:_(?:validation|save|create|update|destroy|commit|rollback|initialize|find|touch)\w*)?
    policy_class sentry_context on_(?:success|complete|death) camelize registered
"""
OF_MODELS = r"""
    attributes attribute_names assign_attributes (?:read|write|query)_attribute \w+_attributes? valid validate
    run_validations \w+_before_type_cast \w+_(?:changed|was|will_change|confirmation|ids) changed reload save update
    destroy delete touch readonly default_scope table_name primary_key inheritance_column locking_\w+ abstract_class
    sti_(?:name|class_for) find_sti_class polymorphic_(?:name|class_for) discriminate_class_for_record compute_type
    base_class instantiate columns(?:_hash)? ignored_columns connection create_or_update _\w+ destroy_associations
    (?:validate|autosave)_associated_records_for_\w+ (?:all_)?timestamp_attributes_\w+ should_record_timestamps
    record_timestamps partial_(?:inserts|updates) serializable_\w+ signed_id\w* password_salt broadcast_\w+
    attachable_\w+ raise_validation_error custom_validation_context validation_context
    (?:should_generate_new|normalize)_friendly_id resolve_friendly_id_conflict \w*slug\w* serialized_scope
    candidate_limit history_is_up_to_date (?:un)?discard\w*
    ransack\w+ ransortable_\w+ search_(?:data|import|routing|document_id) should_index as_indexed_json aasm_\w+
    paper_trail_\w+ \w+_for_paper_trail per_page default_per_page rails_admin_\w+ display_name scope_condition
    transition_(?:class|name) initial_state auditing_enabled pay_\w+ webauthn_id
"""
OF_DEVISE_MODELS = r"""
    \w+_for_authentication find_for_\w+ find_first_by_auth_conditions (?:inactive|unauthenticated)_message devise_\w+
    \w+_required \w*confirm\w* \w*password\w* \w*remember\w* \w*lock\w* \w*invit\w* \w*otp\w* \w*two_factor\w* jwt_\w+
    send_\w+_(?:notification|instructions) after_\w+ serialize_\w+ new_with_session authenticatable_salt timeout_in
    timedout update_tracked_fields extract_ip_from postpone_email_change \w*_attempts? attempts_exceeded
    downcase_keys strip_whitespace \w+_authenticatable on_jwt_dispatch required_fields find_or_initialize_with_\w+
"""
# What a view, a mailer and a controller share.
OF_RENDERERS = r"""
    (?:default_)?url_options url_for \w+_(?:url|path) default_form_builder protect_against_forgery local_prefixes
    _\w+ controller_name view_(?:assigns|context|context_class) render(?:_to_body|_to_string)? current_\w+
    resource(?:_name|_class)? devise_\w+ pagy_\w+ page_entries_info utf8_enforcer_tag
    (?:javascript|stylesheet|csrf|csp|turbo|vite)_\w+ compute_asset_\w+
"""
OF_CONTROLLERS = r"""
    index show new create edit update destroy action_(?:missing|methods|has_layout) method_for_action default_render
    process(?:_action)? send_action append_info_to_payload show_detailed_exceptions handle_unverified_request
    verif(?:y|ied)_(?:authenticity_token|\w*request\w*) form_authenticity_\w+ valid_request_origin redirect_to
    after_\w+_for (?:stored?|stored)_location\w*_for sign_(?:in|out)\w* is_(?:flashing|navigational)_format
    authenticate_\w+ (?:user|info)_for_paper_trail paper_trail_\w+ pundit_\w+ doorkeeper_\w+ \w+_params
    (?:get|default)_serializer\w* namespace_for_serializer serialization_scope turbo_\w+ access_denied
    not_authenticated url_after_\w+ ahoy_\w+ inertia_\w+ responder flash_interpolation_options interpolation_options
    signed_in\w* expire_data_after_\w+ (?:remember|forget)_(?:cookie_values|key|me) request_format
    extract_path_from_location pundit polic(?:y|ies) policy_scopes? permitted_attributes
"""
OF_JOBS = r"""
    (?:de)?serialize\w* queue_name priority max_(?:attempts|run_time) reschedule_at destroy_failed_jobs enqueue
    success failure display_name lock_\w+ unique_\w+ sidekiq_\w+ concurrency_\w+ good_job_\w+
"""
OF_VALIDATORS = "validate(?:_each)? check_validity kind prepare_value_for_validation"
OF_CHANNELS = "(?:un)?subscribed receive (?:dis)?connect"
OF_COMPONENTS = r"render (?:before|around)_render call_\w+ output_(?:pre|post)amble \w+_content default_\w+"

RECORDS = "ActiveRecord::Base"
PLAIN = r"""
    Object Struct Data Comparable Enumerable Singleton Forwardable [\w:]*(?:Error|Exception) ERB::Util FileUtils
    ActiveSupport::(?:Concern|Configurable|CurrentAttributes|Callbacks|Rescuable|Benchmarkable|NumberHelper)
    ActionView::Helpers(?:::\w+Helper)? ActionView::RecordIdentifier GlobalID::Identification [\w.]+\.url_helpers
"""
MODELS = rf"""
    {RECORDS} ActiveModel::(?!\w*Validator|Serializer|Type)[\w:]+ Mongoid::(?:Document|Timestamps) {DEVISE}
    FriendlyId AASM PgSearch::Model Discard::Model
"""
CONTROLLERS = r"""
    ActionController::[\w:]+ AbstractController::[\w:]+ ActiveStorage::SetCurrent Pundit(?:::Authorization)?
    Pagy::(?:Backend|Frontend|Method)
"""

# By the listing of the bases that call them.
BY_BASE = {
    PLAIN: "",
    MODELS: OF_MODELS,
    DEVISE: OF_DEVISE_MODELS,
    CONTROLLERS: OF_RENDERERS + OF_CONTROLLERS,
    f"ActionMailer::Base {VIEW}": OF_RENDERERS + r" mail headers mailer_name default_i18n_subject",
    "ActiveJob::Base Sidekiq::(?:Job|Worker)": OF_JOBS,
    r"ActiveModel::(?:Each)?Validator": OF_VALIDATORS,
    r"ActionCable::(?:Channel|Connection)::Base": OF_CHANNELS,
    "ViewComponent::Base": OF_RENDERERS + OF_COMPONENTS,
    r"Sinatra::(?:Base|Application)": r"route_missing find_template handle_exception dispatch setup_\w+",
}
# No framework searches for the classes that have only these. A job may be started from a console or a stored schedule.
NOT_SEARCHED = f"""
    {PLAIN} {MODELS} {CONTROLLERS} ActionMailer::Base ActiveModel::(?:Each)?Validator
    ViewComponent::Base {VIEW}
"""
